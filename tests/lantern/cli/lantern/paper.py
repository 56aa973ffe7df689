def extras(state, character):
    return {}
