from mininet.node import Node

class Intf:
    name: str
    node: Node
    link: Link | None

class Link:
    intf1: Intf
    intf2: Intf
