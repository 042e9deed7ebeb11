"""Runs the guide's listings on the core's numbers, which come as JSON, and prints the largest gap of each case."""

import json
import sys

import numpy as np
from attention import attention
from numpy import ndarray
from rnn import rnn_step
from sinusoid import sinusoid


def rnn_states(long_inputs: ndarray, long_states: ndarray, inputs: ndarray) -> ndarray:
    """No output holds the core's weights, but a long sentence determines them. They are then run on another."""
    d = inputs.shape[1]
    before = np.vstack([np.zeros(d), long_states[:-1]])
    known = np.column_stack([long_inputs, before, np.ones(len(before))])
    weights = np.linalg.lstsq(known, np.arctanh(long_states))[0].T
    states = [np.zeros(d)]
    for x in inputs:
        states.append(rnn_step(x, states[-1], weights[:, :d], weights[:, d:-1], weights[:, -1]))
    return np.array(states[1:])


def result(name: str, arguments: list[ndarray]) -> ndarray:
    if name == "sinusoid":
        return sinusoid(*(int(number) for number in arguments))
    return attention(*arguments) if name == "attention" else rnn_states(*arguments)


for name, arguments, expected in json.load(sys.stdin):
    found = result(name, [np.array(argument) for argument in arguments])
    assert found.shape == np.shape(expected), name
    print(abs(found - expected).max())
