"""The yardstick for page speed: a stepper on scikit-learn and stock elements, with no tuning."""

import plotly.express as px
import streamlit as st
from sklearn import ensemble, tree
from tables import make_table  # Streamlit puts the script's own folder on the path.

st.set_page_config(layout="wide")
table = make_table(int(st.query_params["rows"]), int(st.query_params["columns"]))
features, target = table.iloc[:, :-1], table.iloc[:, -1]
model = ensemble.GradientBoostingRegressor(n_estimators=50).fit(features, target)

st.session_state.trees = trees = st.session_state.get("trees", 1) + st.button("Next")
table["prediction"] = list(model.staged_predict(features))[trees - 1]
table["residual"] = target - table["prediction"]

left, right = st.columns(2)
left.dataframe(table)
right.graphviz_chart(tree.export_graphviz(model.estimators_[trees - 1, 0], filled=True))
left.plotly_chart(px.scatter(table, x="c0", y=[target.name, "prediction"]))
right.plotly_chart(px.line(y=model.train_score_[:trees]))
