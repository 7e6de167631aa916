from furtado_py._inputs.roles.totals import margin_rows

__all__ = ["margin_rows"]
