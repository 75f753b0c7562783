from .._core.arrays import Float64s, Int32s

def held_out_cost(
    discounts: Float64s,
    tallies: Float64s,
    lengths: Int32s,
    rows: Int32s,
    continuations: Int32s,
    uniform: float,
) -> tuple[float, Float64s]:
    """In nats, for a `Trace` whose tallies are divided by their total. The last is 1 / total."""
