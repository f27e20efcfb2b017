"""The %%heddle cell magic, and the manual's first notebook."""

from pathlib import Path

import heddle
import nbclient
import nbformat
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

TWICE = "template <class T> __global__ void twice(T* x) { x[threadIdx.x] *= 2; }"


def test_the_first_notebook_runs():
    notebook = nbformat.read(Path(__file__).parents[2] / "docs/tutorial/first.ipynb", 4)
    nbclient.execute(notebook, timeout=600)
    kernels = [cell for cell in notebook.cells if cell.source.startswith("%%heddle")]
    assert len(kernels) == 2
    for cell in kernels:
        assert "Share of peak" in "".join(output.get("text", "") for output in cell.outputs)
        assert cell.outputs[-1].data["text/html"].startswith("<iframe sandbox")


def test_a_cell_takes_templates_and_expressions_and_refuses_the_rest():
    shell = InteractiveShell.instance()
    heddle.load_ipython_extension(shell)
    shell.user_ns["arrays"] = arrays = {"x": np.arange(8.0)}
    line = "twice<double><<<1, len(arrays['x'])>>>(arrays.get('x')); --gpu mi100 --mode functional"
    shell.run_cell_magic("heddle", line, TWICE)
    assert arrays["x"].tolist() == list(range(0, 16, 2))
    for wrong in "--gpu a100", "twice<<<1>>>(1) --gpu a100", "twice<<<1, 8>>>((1) --gpu a100", "twice<<<1, 8>>>(1)":
        with pytest.raises(heddle.InputError):
            shell.run_cell_magic("heddle", wrong, TWICE)
