from mininet.node import Node

class Intf:
    name: str
    node: Node
    link: Link | None
    def rename(self, newname: str) -> str: ...

class Link:
    intf1: Intf
    intf2: Intf
