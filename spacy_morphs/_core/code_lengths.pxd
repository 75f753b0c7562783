# Code lengths, in nats.

from libc.math cimport lgamma, log


cdef inline double n_log_n(double n) noexcept nogil:
    return n * log(n) if n > 1 else 0


cdef inline double log_factorial(double n) noexcept nogil:
    return lgamma(n + 1) if n > 1 else 0


cdef inline double log_binomial(double n, double k) noexcept nogil:
    return log_factorial(n) - log_factorial(k) - log_factorial(n - k)


cdef inline double sequences_cost(double symbols, double ends, double sum_n_log_n) noexcept nogil:
    """Sequences under their own unigram distribution, in which the end is one more symbol."""
    return n_log_n(symbols + ends) - n_log_n(ends) - sum_n_log_n


cdef inline double counts_cost(double tokens, double types) noexcept nogil:
    """Which positive counts add up to `tokens` (thesis, equation 6.35)."""
    return log_binomial(tokens - 1, types - 1)


cdef inline double lexicon_cost(
    double morphs, double letters, double alphabet, double sum_n_log_n
) noexcept nogil:
    """An unordered set of strings, spelled with its own letter distribution."""
    return (
        sequences_cost(letters, morphs, sum_n_log_n)
        + counts_cost(letters + morphs, alphabet + 1)
        - log_factorial(morphs)
    )
