"""What the pages share: state, text, tables, charts, diagrams and exports."""
