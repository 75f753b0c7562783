"""The other tools, set up as their own command lines would. Each is imported only when used."""

import io
import random


def train_morfessor(stopwatch, words, annotations=None):
    import morfessor

    morfessor.utils.show_progress_bar = False
    random.seed(0)
    model = morfessor.BaselineModel(forcesplit_list=["-"])
    with stopwatch:
        model.load_data((1, word) for word in words)
        if annotations:
            model.set_annotations(annotations)
        model.train_batch()
    return model


def train_flatcat(stopwatch, words):
    """Returns a function that segments, with non-morphemes removed. Baseline is timed too."""
    import flatcat

    baseline = train_morfessor(stopwatch, words)
    usage = flatcat.MorphUsageProperties(ppl_threshold=10)
    model = flatcat.FlatcatModel(usage, forcesplit=["-"], corpusweight=1.0, use_skips=False)
    with stopwatch:
        model.add_corpus_data((count, morphs) for count, _, morphs in baseline.get_segmentations())
        model.initialize_hmm(min_difference_proportion=0.005)
        model.train_batch(
            min_iteration_cost_gain=0.0025,
            min_epoch_cost_gain=None,
            max_epochs=4,
            max_iterations_first=1,
            max_iterations=1,
            max_resegment_iterations=2,
        )
    remover = flatcat.HeuristicPostprocessor()
    return lambda word: [
        each.morph for each in remover.apply_to(model.viterbi_analyze(word)[0], model)
    ]


def train_sentencepiece(stopwatch, words, size):
    """Returns the bytes of a unigram model."""
    import sentencepiece

    model = io.BytesIO()
    with stopwatch:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(words),
            model_writer=model,
            vocab_size=size,
            character_coverage=1.0,
            num_threads=1,
            minloglevel=2,
        )
    return model.getvalue()
