"""Prediction as docs/model-file.md describes it, with nothing but that page to go by."""

import math


def level_of(pipeline, row):
    if not pipeline.get("relative"):
        return 0
    return pipeline["columns"][0]["fill"] if row[0] is None else row[0]


def encode(pipeline, row):
    x = []
    for spec in pipeline["inputs"]:
        if spec["kind"] == "number":
            value = row[spec["column"]]
            value = pipeline["columns"][spec["column"]]["fill"] if value is None else value
        elif spec["kind"] == "difference":
            value = 0 if row[spec["column"]] is None else row[spec["column"]] - level_of(pipeline, row)
        elif spec["kind"] == "category":
            value = row[spec["column"]] == pipeline["columns"][spec["column"]]["categories"][spec["category"]]
        elif spec["kind"] == "sine":
            value = math.sin(x[spec["of"]])
        else:
            value = x[spec["of"]] * x[spec.get("times", spec["of"])]
        x.append((value - spec["offset"]) / spec["scale"])
    return x


def nets_of(layer, x):
    return [sum((w * v for w, v in zip(row, x)), bias) for row, bias in zip(layer["weights"], layer["biases"])]


def activate(layer, nets):
    if layer["activation"] == "softmax":
        powers = [math.exp(net - max(nets)) for net in nets]
        return [power / sum(powers) for power in powers]
    function = {
        "linear": lambda net: net,
        "logistic": lambda net: 1 / (1 + math.exp(-net)),
        "bipolar": lambda net: 2 / (1 + math.exp(-net)) - 1,
        "tanh": math.tanh,
        "relu": lambda net: max(0, net),
        "sign": lambda net: 1 if net >= 0 else -1,
        "step": lambda net: 1 if net >= 0 else 0,
        "band": lambda net: (net > layer["theta"]) - (net < -layer["theta"]),
    }[layer["activation"]]
    return [function(net) for net in nets]


def layered(model, x):
    nets = earlier = []
    for layer in model["layers"]:
        earlier, nets = nets, nets_of(layer, x)
        x = activate(layer, nets)
    if len(nets) == 1:
        return int(nets[0] >= model.get("threshold", 0)), x
    size = len(earlier) // model["groups"] if "groups" in model else 0
    return max(range(len(nets)), key=lambda k: (nets[k], sum(earlier[k * size : (k + 1) * size]))), x


def polynomial(model, x):
    neurons, outputs = {}, {}
    for layer in model["layers"]:
        for neuron in layer["neurons"]:
            plain, held = [], []
            for signal in neuron["inputs"]:
                value = x[signal["input"]] if "input" in signal else neurons[signal["neuron"]]
                plain.append(value - signal["centre"])
                held.append(min(max(plain[-1], signal.get("low", -math.inf)), signal.get("high", math.inf)))
            terms = [1, *plain, held[0] * held[1], held[0] ** 2, held[1] ** 2]
            neurons[neuron["name"]] = sum(c * term for c, term in zip(neuron["coefficients"], terms))
        outputs[layer["output"]] = neurons[layer["neurons"][0]["name"]]
    y = list(outputs.values())
    return int(y[0] >= 0) if len(y) == 1 else y.index(max(y)), y


def memory(model, x):
    kind, layers, classes = model["network"], model["layers"], model["pattern_classes"]
    cells = [1 if value > 0.5 else 0 if kind == "traced" else -1 for value in x]
    whole = max(1, sum(cells)) if kind == "traced" else len(cells)
    if kind == "hopfield":
        before = None
        while cells != before:
            before = list(cells)
            for unit in model["order"]:
                net = nets_of(layers[0], cells)[unit]
                cells[unit] = cells[unit] if net == 0 else 1 if net > 0 else -1
        counts = [sum(a == b for a, b in zip(pattern, cells)) for pattern in model["patterns"]]
    else:
        counts = cells
        for layer in layers:
            counts = nets_of(layer, counts)

    shares = [max([n for n, c in zip(counts, classes) if c == k], default=0) / whole
              for k in range(len(model["pipeline"]["classes"]))]
    scores = [shares[1] - shares[0]] if len(shares) == 2 else shares
    best = {c for n, c in zip(counts, classes) if n == max(counts)}
    if kind == "hopfield" and max(counts) < whole:
        return "spurious", scores
    return best.pop() if len(best) == 1 else "tie", scores


def predict(model, row):
    """The class, or None for a regression, and the outputs."""
    pipeline = model["pipeline"]
    respond = {"layered": layered, "polynomial": polynomial}.get(model["network"], memory)
    winner, y = respond(model, encode(pipeline, row))
    if pipeline["classes"] is None:
        level = level_of(pipeline, row)
        return None, [value * target["scale"] + target["offset"] + level for value, target in zip(y, pipeline["targets"])]
    return winner if isinstance(winner, str) else pipeline["classes"][winner], y
