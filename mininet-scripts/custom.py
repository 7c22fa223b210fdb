"""Any topology that frond reads, for Mininet's own command:

    sudo mn --custom mininet-scripts/custom.py --topo frond,abilene --switch frond \\
        --controller remote

`--topo frond,abilene,hosts=2` puts two hosts on each switch.
"""

import inspect
import sys
from pathlib import Path

# mn runs this file's text, so it has no __file__; its code knows the name.
sys.path.insert(0, str(Path(inspect.getfile(lambda: None)).resolve().parent))
sys.dont_write_bytecode = True

from frond_mininet.topology import FrondSwitch, topology_of  # noqa: E402

topos = {"frond": topology_of}
switches = {"frond": FrondSwitch}
