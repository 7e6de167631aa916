"""R's CCP package."""

from furtado_py.r._ccp.significance import p_asym, p_perm

__all__ = ["p_asym", "p_perm"]
