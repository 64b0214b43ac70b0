"""The plainest Streamlit page with a picture, which the lessons are measured against."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

shift = st.slider("Shift", 0, 100, 0)
x, y = np.random.default_rng(shift).normal(size=(2, 1000))
st.plotly_chart(go.Figure(go.Scatter(x=x, y=y, mode="markers")))
