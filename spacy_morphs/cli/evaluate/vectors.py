"""`spacy-morphs evaluate vectors`"""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...errors import InputError
from ...io.corpus.reading import Reading
from ...io.files import source_name
from ..common import ColumnName, Encoding, argument, option
from .common import (
    AsJson,
    Confidence,
    ResamplingSeed,
    Samples,
    interval_note,
    load_cutter,
    number,
    table,
)

if TYPE_CHECKING:
    from ...applications.text_units import TextUnits

_Model = Annotated[str | None, option("Use this analyzer or segmenter for that side.", "MODEL")]
_Constructions = Annotated[str | None, option("Use these constructions for that side.", "MODEL")]
_Corpus = Annotated[str | None, option("Learn that side's vectors on these documents.", "FILE")]
_Lang = Annotated[str | None, option("Use these case rules if that side has no model.", "LANG")]


def vectors(
    first: Annotated[str, argument("Name a text, a document a line.", "FIRST")],
    second: Annotated[str, argument("Name their translations.", "SECOND")],
    first_model: _Model = None,
    second_model: _Model = None,
    units: Annotated[
        list[str] | None,
        option(
            "Use words, morphs, stems, parts or constructions, joined by +. Repeat it or "
            "use commas to compare. A side with no model keeps its words. By default, try all "
            "that the models allow.",
            "UNITS",
        ),
    ] = None,
    first_constructions: _Constructions = None,
    second_constructions: _Constructions = None,
    first_corpus: _Corpus = None,
    second_corpus: _Corpus = None,
    first_lang: _Lang = None,
    second_lang: _Lang = None,
    dimensions: Annotated[int, option("Make vectors of this length.")] = 20,
    weighting: Annotated[str, option("Weigh units by idf, entropy or none.")] = "idf",
    folds: Annotated[int, option("Test on each of this many parts in turn.")] = 5,
    regularization: Annotated[float, option("Add this share of the mean variance.")] = 0.01,
    confidence: Confidence = 0.95,
    samples: Samples = 1000,
    seed: ResamplingSeed = 0,
    as_json: AsJson = False,
    first_column: ColumnName = None,
    second_column: ColumnName = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Compare units by the canonical correlation of document vectors on parallel text."""
    from ...evaluation.extrinsic.parallel import evaluate_vectors
    from ...evaluation.uncertainty import check_resampling

    check_resampling(confidence, samples, seed)
    resampling: dict[str, Any] = {"confidence": confidence, "samples": samples, "seed": seed}
    columns = first_column, second_column
    texts = [_documents(first, encoding, first_column), _documents(second, encoding, second_column)]
    if len(texts[0]) != len(texts[1]):
        raise InputError(
            f"{source_name(first)} has {len(texts[0]):,} lines and {source_name(second)} has "
            f"{len(texts[1]):,}. Each line must be the translation of the same line in the other"
        )
    pairs = [pair for pair in zip(*texts, strict=True) if all(map(str.strip, pair))]
    corpora = [
        None if path is None else list(filter(str.strip, _documents(path, encoding, column)))
        for path, column in zip((first_corpus, second_corpus), columns, strict=True)
    ]
    sides = [
        _load_side(first_model, first_constructions, first_lang),
        _load_side(second_model, second_constructions, second_lang),
    ]
    names = [name.strip() for given in units or _all_units(sides) for name in given.split(",")]
    systems = {name: _systems(sides, name) for name in names}
    results, baseline = [], None
    for name, system in systems.items():
        score = evaluate_vectors(
            [text for text, _ in pairs],
            [text for _, text in pairs],
            *system,
            dimensions=dimensions,
            weighting=weighting,
            folds=folds,
            regularization=regularization,
            seed=seed,
            first_corpus=corpora[0],
            second_corpus=corpora[1],
        )
        result: dict[str, Any] = {"units": name, "correlations": score.correlations.tolist()}
        result["total"], result["interval"] = score.estimate(**resampling)
        gain = score.estimate(baseline, **resampling) if baseline else (None, None)
        result["gain"], result["gain_interval"] = gain
        results.append(result)
        baseline = baseline or score
    report = {"pairs": len(pairs), "dimensions": dimensions, "weighting": weighting, "folds": folds}
    report |= {**resampling, "results": results}
    typer.echo(json.dumps(report, indent=2) if as_json else _format_report(report))


def _documents(path: str, encoding: str, column: str | None) -> list[str]:
    text = Reading(encoding=encoding, column=column).open_as_it_comes(path)
    return [line for lines in text.lines() for line in lines]


def _load_side(model: str | None, constructions: str | None, lang: str | None) -> "TextUnits":
    from ...applications.text_units import TextUnits
    from ...models.loading import load

    cutter = None if model is None else load_cutter(model)
    phrases = None if constructions is None else load(constructions, "constructions")
    return TextUnits(cutter, constructions=phrases, lang=lang)


def _all_units(sides: list["TextUnits"]) -> list[str]:
    kinds = {side.model.kind for side in sides if side.model is not None}
    names = ["words"]
    if kinds:
        names += ["morphs", "stems", "stems+morphs"] if kinds == {"analyzer"} else ["morphs"]
    if any(side.constructions is not None for side in sides):
        names.append(f"{names[-1]}+constructions")
    return names


def _systems(sides: list["TextUnits"], units: str) -> tuple["TextUnits", "TextUnits"]:
    """A side goes without a kind of model that only the other has. If both lack it, that fails."""
    from ...applications.text_units import TextUnits

    def for_side(side: TextUnits, other: TextUnits) -> TextUnits:
        names = units.split("+")
        if side.model is None and other.model is not None:
            names = [name if name == "constructions" else "words" for name in names]
        if side.constructions is None and other.constructions is not None:
            names = [name for name in names if name != "constructions"] or ["words"]
        return TextUnits(side.model, names, constructions=side.constructions, lang=side.lang)

    return for_side(*sides), for_side(*reversed(sides))


def _format_report(report: dict[str, Any]) -> str:
    results = report["results"]
    title = f"{report['pairs']:,} pairs, {report['dimensions']} dimensions, {report['folds']} folds"
    header = ["units", "sum of correlations", f"gain over {results[0]['units']}"]
    rows = [
        [
            result["units"],
            number(result["total"], result["interval"]),
            number(result["gain"], result["gain_interval"], "+"),
        ]
        for result in results
    ]
    return table(title + interval_note(report["confidence"]), header, rows)
