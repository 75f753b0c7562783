"""`spacy-morphs train`"""
