"""Seeded damage to a file's entries or bytes."""

import copy

ODD = [
    None, True, 0, -1, 1, 7, 201, 2**31, 2**63, -(10**30), 0.5, 1e308, "", " ", "x", "0", "A1", "ZZ999", "A1:B2",
    "1,5 m", "0d6", "999W999+9999", "{name}", "\0", "ß" * 500, "red", "wizard", "../x.toml", [], [[]], [0, 0],
    [-1, 999], ["x"], {}, {"x": 1}, [{}],
]  # fmt: skip


def _place(data, random):
    """A container and one of its keys. Walking down gives a short table the same chance as a long list."""
    while True:
        key = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if not (isinstance(data[key], dict | list) and data[key]) or random.random() < 0.15:
            return data, key
        data = data[key]


def with_wrong_entry(data, random):
    data = copy.deepcopy(data)
    (holder, key), (other, other_key) = _place(data, random), _place(data, random)
    value, luck = holder[key], random.random()
    if luck < 0.15:
        del holder[key]
    elif luck < 0.3:
        holder[key] = copy.deepcopy(other[other_key])
    elif luck < 0.6 and type(value) in (int, float):
        holder[key] = random.choice([value + 1, value - 1, value * 10, -value])
    elif luck < 0.6 and isinstance(value, list):
        holder[key] = random.choice([value * 2, value[1:], value[::-1]])
    elif luck < 0.6 and isinstance(value, str):
        holder[key] = with_wrong_bytes(value.encode(), random).decode(errors="replace")
    else:
        holder[key] = copy.deepcopy(random.choice(ODD))
    return data


def with_wrong_bytes(content, random):
    start = random.randint(0, len(content))
    end = start + random.choice([0, 1, 1, 4, 40])
    patch = random.choice(
        [b"", random.randbytes(1), content[start:end] * 2, bytes([random.choice(b'019dW+-"[]{}=,.#\n')])]
    )
    return content[:start] + patch + content[end:]
