def get_message(name):
    return f"The upload failed. We did not recieve the file called {name}."


CASES = [
    # The input must keep its spelling.
    """We recieve letters.""",
]
