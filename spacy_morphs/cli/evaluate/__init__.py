"""`spacy-morphs evaluate`"""
