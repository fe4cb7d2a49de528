import pandas as pd
import pytest
from hypothesis import HealthCheck, settings

from gbdt_core import load_dataset
from gbdt_ui.paths import APP_FOLDER

settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture
def delivery():
    features = pd.DataFrame({"price": [36, 68, 53, 21, 90], "items": [2, 3, 3, 1, 3]})
    return features, [30, 45, 42, 15, 36]


@pytest.fixture(scope="session")
def penguins_file():
    return APP_FOLDER / "sample_data" / "penguins.csv"


@pytest.fixture(scope="session")
def penguins(penguins_file):
    return load_dataset(penguins_file, target="body_mass_g")


@pytest.fixture(scope="session")
def markup_csv():
    """Names and values that mean something in HTML, Markdown, TeX, Python and spreadsheets."""
    return (
        b'<i>zone</i> & *x*,"cost, $ [$<9]",:blue[n_a_],=2*3\n'
        b'=4+4,12.5,2,30\n"q""\'\'\'\\",1300.5,3,45\nwest,53,3,42\n{0}%{y},21,1,15\nwest,90,3,36\n'
    )
