"""`spacy-morphs evaluate analyses`"""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...annotations import Annotations
from ...checks import require_choice
from ...errors import InputError, OptionError
from ...io.files import STANDARD_STREAM, source_name
from ...io.tables.annotations import ANNOTATION_FORMATS, read_annotations
from ..common import Encoding, argument, flag, option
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
    from ...evaluation.scores import Score

_SCORE_NAMES = ("precision", "recall", "f_score")
_FORMATS = ", ".join(ANNOTATION_FORMATS)


def analyses(
    gold: Annotated[str, argument("Name the file of right analyses.", "GOLD")],
    system: Annotated[str, argument("Name predictions or a model.", "SYSTEM")],
    second_system: Annotated[
        str | None, argument("Compare this with the first.", "[SECOND_SYSTEM]")
    ] = None,
    metric: Annotated[
        list[str] | None,
        option(
            "Score by bpr (the default), bpr-s, mc, emma, emma-2, emma-2-thesis, comma-b0, "
            "comma-b1, comma-s0, comma-s1, morpheme-f1 or b-cubed. Repeat it or use commas.",
            None,
            "--metric",
            "-m",
        ),
    ] = None,
    beta: Annotated[float, option("Above 1, the F-score favours recall.")] = 1.0,
    labels: Annotated[bool, option("Let MC, EMMA and CoMMA compare labels.")] = True,
    intervals: Annotated[bool, flag("Add bootstrap intervals.", "--intervals")] = False,
    confidence: Confidence = 0.95,
    samples: Samples = 1000,
    seed: ResamplingSeed = 0,
    errors: Annotated[int, option("List the N worst words.", "N", min=0)] = 0,
    mapping: Annotated[bool, flag("List EMMA's mapping.", "--mapping")] = False,
    as_json: AsJson = False,
    gold_format: Annotated[str, option(f"Read GOLD as one of {_FORMATS}.")] = "auto",
    system_format: Annotated[str, option("Read predictions in this format.")] = "auto",
    encoding: Encoding = "utf-8",
    system_encoding: Annotated[
        str | None, option("Read predictions in this encoding instead.")
    ] = None,
) -> None:
    """Score predictions or a model against a gold standard, or compare two."""
    from ...evaluation.metrics import METRICS, evaluate
    from ...evaluation.uncertainty import bootstrap, check_resampling, compare

    names = (name.strip().lower() for given in metric or ["bpr"] for name in given.split(","))
    metrics = list(dict.fromkeys(names))
    for name in metrics:
        require_choice("--metric", name, METRICS)
    require_choice("--gold-format", gold_format, ANNOTATION_FORMATS)
    require_choice("--system-format", system_format, ANNOTATION_FORMATS)
    check_resampling(confidence, samples, seed)
    if mapping and "emma" not in metrics:
        raise OptionError("--mapping needs --metric emma")
    resampling: dict[str, Any] = {"confidence": confidence, "samples": samples, "seed": seed}

    annotations = read_annotations(gold, gold_format, encoding)
    systems = [
        (source_name(path), _predict(annotations, path, system_format, system_encoding or encoding))
        for path in ([system] if second_system is None else [system, second_system])
    ]
    results, comparisons = [], []
    for name in metrics:
        scores = []
        for source, predicted in systems:
            try:
                score = evaluate(annotations, predicted, name, beta, use_labels=labels)
            except InputError as error:
                raise InputError(f"cannot score {source} by {name}: {error}") from None
            scores.append(score)
            result = _describe(score, source, errors, mapping)
            if intervals:
                result["intervals"] = bootstrap(score, **resampling)._asdict()
            results.append(result)
        if len(scores) == 2:
            comparison = compare(scores[0], scores[1], **resampling)
            comparisons.append({"metric": name, **comparison._asdict()})

    report = {"gold": source_name(gold), "words": len(annotations), "beta": beta}
    if intervals or comparisons:
        report |= resampling
    report |= {"results": results, "comparisons": comparisons}
    typer.echo(json.dumps(report, indent=2) if as_json else _format_report(report))


def _predict(gold: Annotations, path: str, format: str, encoding: str) -> Any:
    """Predictions, or an analyzer, of whose answers each metric wants another part."""
    from ...evaluation.inputs import predictions_for
    from ...io.model_file import is_model_file

    if path == STANDARD_STREAM or not is_model_file(path):
        return predictions_for(gold, read_annotations(path, format, encoding), source_name(path))
    model = load_cutter(path)
    return model if model.kind == "analyzer" else predictions_for(gold, model)


def _describe(score: "Score", source: str, n_errors: int, with_mapping: bool) -> dict[str, Any]:
    result: dict[str, Any] = {"metric": score.metric, "system": source}
    result |= {name: getattr(score, name) for name in _SCORE_NAMES}
    if n_errors:
        errors = score.errors()
        result["error_count"] = len(errors)
        result["errors"] = [error._asdict() for error in errors[:n_errors]]
    if with_mapping and score.mapping is not None:
        result["mapping"] = score.mapping
    return result


def _format_report(report: dict[str, Any]) -> str:
    f_name = f"F{report['beta']:g}"
    title = f"{report['gold']}: {report['words']:,} words"
    if "confidence" in report:
        title += interval_note(report["confidence"])
    rows = [
        [result["metric"], result["system"]]
        + [number(result[name], result.get("intervals", {}).get(name)) for name in _SCORE_NAMES]
        for result in report["results"]
    ]
    sections = [table(title, ["metric", "system", "precision", "recall", f_name], rows)]
    if report["comparisons"]:
        rows = [
            [
                row["metric"],
                number(row["difference"], row["interval"], "+"),
                f"{row['p_value']:.3g}",
            ]
            for row in report["comparisons"]
        ]
        sections.append(table("Second system minus first", ["metric", f_name, "p-value"], rows))
    for result in report["results"]:
        subject = f"{result['system']} by {result['metric']}"
        if "errors" in result:
            rows = [_error_row(error) for error in result["errors"]]
            title = f"Errors of {subject}: the worst {len(rows):,} of {result['error_count']:,}"
            sections.append(
                table(title, ["word", "gold", "predicted", "precision", "recall"], rows)
            )
        if "mapping" in result:
            rows = [list(pair) for pair in result["mapping"].items()]
            sections.append(table(f"Mapping of {subject}", ["predicted", "gold"], rows))
    return "\n\n".join(sections)


def _error_row(error: dict[str, Any]) -> list[str]:
    sides = [", ".join(map(" ".join, error[side])) for side in ("gold", "predicted")]
    return [error["word"], *sides, number(error["precision"]), number(error["recall"])]
