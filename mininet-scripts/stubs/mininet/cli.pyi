from mininet.net import Mininet

class CLI:
    def __init__(self, mininet: Mininet) -> None: ...
