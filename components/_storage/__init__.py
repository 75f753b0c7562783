"""How results live in a `Doc`, and the attributes that read them."""
