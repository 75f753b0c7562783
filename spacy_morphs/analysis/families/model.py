"""The default analyzer: a segmenter's morphs, tied to the families of attested words."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from ...errors import ModelFileError
from ...io.model_file import ModelFile
from ...models import loading
from ...models.options import Range, TrainingOptions
from ...models.shared_segmenters import shares_segmenter
from ...segmentation.segmenter import Segmenter
from ...segmentation.training_words import TrainingJob
from ..analyzer import Analyzer, AnalyzerState
from .forms import Forms


@dataclass(frozen=True)
class FamilyOptions(TrainingOptions):
    breadth: Annotated[float, Range(-10, 10)] = 0.0
    """Added to the log-odds that two words share a stem."""


class FamilyAnalyzer(Analyzer):
    method = "families"
    _options_class = FamilyOptions
    _uses_segmenter = True
    segmenter: Segmenter

    def __init__(self, state: AnalyzerState, segmenter: Segmenter, forms: Forms) -> None:
        self.segmenter, self._lexicon = segmenter, forms
        rules, categories = segmenter._rules, segmenter._categories
        super().__init__(state, rules, categories, segmenter._edges, forms.kernel)

    @classmethod
    def _train(
        cls, job: TrainingJob, segmenter: Segmenter | None, state: AnalyzerState
    ) -> "FamilyAnalyzer":
        assert segmenter is not None
        forms = Forms.learn(job, segmenter, state.options.breadth)
        forms = forms.without(job.rare, state.spelling.capitalized)
        spelling = state.spelling.only(
            lambda word: forms.table.index(word) >= 0, job.rules.normalizer.fold
        )
        summary = state.summary | {"listed_words": len(forms.lengths), "rules": len(forms.rules)}
        return cls(dataclasses.replace(state, summary=summary, spelling=spelling), segmenter, forms)

    def _taught(self, state: AnalyzerState) -> "FamilyAnalyzer":
        return FamilyAnalyzer(
            state, self.segmenter, self._lexicon.taught(state.overrides.records, self.fold)
        )

    def _facts(self) -> dict[str, Any]:
        facts = super()._facts()
        options = self.segmenter._options.as_dict() | facts.pop("options")
        return facts | {"segmenter": self.segmenter.method, "options": options}

    def _counted_words(self) -> Iterator[tuple[str, int]]:
        return self._lexicon.studied_words()

    def _write(self, file: ModelFile) -> None:
        self._lexicon.write(file)
        file.put_part("segmenter", self.segmenter._pack())

    @classmethod
    def _unpack(cls, file: ModelFile) -> "FamilyAnalyzer":
        if shares_segmenter(file) and file.part("segmenter") is None:
            raise ModelFileError(
                f"{file.source} shares the segmenter of its pipeline. Open the pipeline with "
                "spacy.load, and save the component's model from there"
            )
        part = file.needed_part("segmenter")
        file.require(part.header.get("kind") == "segmenter", "it has no segmenter")
        segmenter = loading.unpack_model(part)
        return cls(cls._read_state(file, segmenter._rules), segmenter, Forms.read(file))
