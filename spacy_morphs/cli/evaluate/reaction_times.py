"""`spacy-morphs evaluate reaction-times`"""

import json
from typing import Annotated, Any

import typer

from ...io.corpus.reading import Reading
from ...io.files import source_name
from ..common import Encoding, Lang, argument, count_inputs, option
from .common import AsJson, Confidence, ResamplingSeed, Samples, interval_note, number, table


def reaction_times(
    times: Annotated[str, argument("Name a table of words and times.", "TIMES")],
    models: Annotated[
        list[str] | None,
        argument("Name n-gram models, or baseline or categories segmenters.", "[MODEL]..."),
    ] = None,
    counts: Annotated[str | None, option("Take frequencies from this list.", "FILE")] = None,
    wordfreq: Annotated[str | None, option("Take frequencies from wordfreq.", "LANG")] = None,
    word_column: Annotated[str | None, option("Take words from this column.", "NAME")] = None,
    time_column: Annotated[str | None, option("Take times from this column.", "NAME")] = None,
    log_times: Annotated[bool, option("Take the logarithm of the times.")] = True,
    lang: Lang = None,
    confidence: Confidence = 0.95,
    samples: Samples = 1000,
    seed: ResamplingSeed = 0,
    as_json: AsJson = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Correlate word surprisal with reaction times, beside length and log frequency."""
    from ...evaluation.extrinsic.reaction_times import evaluate_reaction_times
    from ...io.tables.reaction_times import read_reaction_times
    from ...models.loading import load

    resampling: dict[str, Any] = {"confidence": confidence, "samples": samples, "seed": seed}
    observed = read_reaction_times(
        times, word_column=word_column, time_column=time_column, encoding=encoding
    )
    frequencies = count_inputs(
        [counts] if counts else [], Reading("counts", encoding), None, wordfreq=wordfreq
    )
    results = evaluate_reaction_times(
        observed,
        {path: load(path) for path in models or []},
        frequencies or None,
        log_times=log_times,
        lang=lang or wordfreq,
        **resampling,
    )
    if as_json:
        report = {"times": source_name(times), "log_times": log_times, **resampling}
        typer.echo(json.dumps(report | {"results": [row._asdict() for row in results]}, indent=2))
        return
    title = f"{source_name(times)}: {results[0].words:,} words{interval_note(confidence)}"
    rows = [
        [row.predictor, number(row.r, row.interval, "+"), number(row.partial, sign="+")]
        for row in results
    ]
    typer.echo(table(title, ["predictor", "r", "r beyond the baselines"], rows))
    if not frequencies:
        typer.echo("For the log-frequency baseline, add --counts or --wordfreq", err=True)
