"""The default analyzer: a segmenter's morphs, tied to the families of attested words."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...checks import real_number
from ...errors import ModelFileError
from ...io.model_file import ModelFile
from ...models import loading
from ...models.options import MethodOptions
from ...models.shared_segmenters import shares_segmenter
from ...segmentation.segmenter import Segmenter
from ...segmentation.training_words import TrainingJob
from ..analyzer import Analyzer, AnalyzerState
from .forms import Forms


@dataclass(frozen=True)
class FamilyOptions(MethodOptions):
    breadth: float = 0.0
    """Added to the log-odds that two words share a stem."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("breadth", real_number, -10, 10)


class FamilyAnalyzer(Analyzer):
    method = "families"
    options_class = FamilyOptions
    uses_segmenter = True
    segmenter: Segmenter

    def __init__(self, state: AnalyzerState, segmenter: Segmenter, forms: Forms) -> None:
        self.segmenter, self._lexicon = segmenter, forms
        rules, categories = segmenter.rules, segmenter.category_model
        super().__init__(state, rules, categories, segmenter.edges, forms.kernel)

    @classmethod
    def train(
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
        options = self.segmenter.options.as_dict() | facts.pop("options")
        return facts | {"segmenter": self.segmenter.method, "options": options}

    def _words(self) -> Iterator[tuple[str, int]]:
        return self._lexicon.studied_words()

    def _write(self, file: ModelFile) -> None:
        self._lexicon.write(file)
        file.put_part("segmenter", self.segmenter.to_file())

    @classmethod
    def from_file(cls, file: ModelFile) -> "FamilyAnalyzer":
        if shares_segmenter(file) and file.part("segmenter") is None:
            raise ModelFileError(
                f"{file.source} shares the segmenter of its pipeline. Open the pipeline with "
                "spacy.load, and save the component's model from there"
            )
        if (part := file.part("segmenter")) is None:
            raise file.damaged("it has no segmenter")
        file.require(part.header.get("kind") == "segmenter", "it has no segmenter")
        segmenter = loading.from_file(part)
        return cls(cls._read_state(file, segmenter.rules), segmenter, Forms.read(file))
