"""The Python API. `Log` and `Fight` are the way in.

Reading a fight needs neither its rule system nor the engine, so the modules that decide steps are
imported only by the methods that use them.
"""
