"""The Python API for writing: `Log` and `Fight`.

Reading a fight needs neither its rule system nor the engine, so the modules that decide steps are
imported only by the methods that use them.
"""
