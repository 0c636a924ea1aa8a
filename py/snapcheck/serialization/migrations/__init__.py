"""Conversions of data in older formats. Keep them out of startup: few sessions need one."""
