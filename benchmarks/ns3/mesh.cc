// ns-3's side of the emulator benchmarks: a square mesh of point-to-point links with
// dimension-order routes, and Poisson traffic between uniformly chosen nodes. It prints one line of
// JSON under the names that `frond emulate` uses.
//
// ns-3 gets every advantage that leaves the scenario the same: a route costs one comparison and
// no table search, and there is no queue discipline, IPv6 or tracing. With --ip=false even UDP and
// IPv4 are left out, and a callback hands each frame from one device to the next.

#include "ns3/core-module.h"
#include "ns3/internet-module.h"
#include "ns3/network-module.h"
#include "ns3/point-to-point-module.h"

#include <array>
#include <cstdio>
#include <vector>

using namespace ns3;

namespace {

constexpr uint32_t kWireBytes = 1500;
constexpr uint32_t kPppBytes = 2;
constexpr uint32_t kUdpAndIpBytes = 28;
constexpr double kBitsPerSecond = 10e9;
constexpr uint16_t kPort = 9;
constexpr uint32_t kFirstAddress = 0x0a000001;

enum Way { kEast, kWest, kSouth, kNorth, kWays };

// What each packet carries at the start of its payload.
struct Stamp {
  int64_t sentAt;
  uint32_t destination;
  bool measured;
};

uint32_t side = 8;
uint64_t packets = 100000;
double load = 0.3;
bool withIp = true;

NodeContainer nodes;
std::vector<std::array<Ptr<NetDevice>, kWays>> devices;
std::vector<Ptr<Socket>> sockets;
Ptr<ExponentialRandomVariable> gaps;
Ptr<UniformRandomVariable> choices;

uint64_t injected = 0;
uint64_t delivered = 0;
uint64_t packetHops = 0;
uint64_t measured = 0;
double latencySum = 0;

Way WayTowards(uint32_t node, uint32_t destination) {
  if (node % side != destination % side) {
    return node % side < destination % side ? kEast : kWest;
  }
  return node < destination ? kSouth : kNorth;
}

Ipv4Address AddressOf(uint32_t node) { return Ipv4Address(kFirstAddress + node); }

Stamp StampOf(Ptr<const Packet> packet) {
  Stamp stamp;
  packet->CopyData(reinterpret_cast<uint8_t*>(&stamp), sizeof stamp);
  return stamp;
}

void Deliver(const Stamp& stamp) {
  delivered++;
  if (stamp.measured) {
    measured++;
    latencySum += (Simulator::Now() - TimeStep(stamp.sentAt)).GetSeconds();
  }
}

class DimensionOrder : public Ipv4RoutingProtocol {
 public:
  explicit DimensionOrder(uint32_t node) : node_(node) {}

  Ptr<Ipv4Route> RouteOutput(Ptr<Packet>, const Ipv4Header& header, Ptr<NetDevice>,
                             Socket::SocketErrno& error) override {
    error = Socket::ERROR_NOTERROR;
    return RouteFor(header);
  }

  bool RouteInput(Ptr<const Packet> packet, const Ipv4Header& header, Ptr<const NetDevice> in,
                  UnicastForwardCallback forward, MulticastForwardCallback,
                  LocalDeliverCallback deliver, ErrorCallback) override {
    packetHops++;
    if (header.GetDestination() == AddressOf(node_)) {
      deliver(packet, header, ipv4_->GetInterfaceForDevice(in));
    } else {
      forward(RouteFor(header), packet, header);
    }
    return true;
  }

  void SetIpv4(Ptr<Ipv4> ipv4) override { ipv4_ = ipv4; }
  void NotifyInterfaceUp(uint32_t) override {}
  void NotifyInterfaceDown(uint32_t) override {}
  void NotifyAddAddress(uint32_t, Ipv4InterfaceAddress) override {}
  void NotifyRemoveAddress(uint32_t, Ipv4InterfaceAddress) override {}
  void PrintRoutingTable(Ptr<OutputStreamWrapper>, Time::Unit) const override {}

 private:
  Ptr<Ipv4Route> RouteFor(const Ipv4Header& header) const {
    uint32_t destination = header.GetDestination().Get() - kFirstAddress;
    Ptr<Ipv4Route> route = Create<Ipv4Route>();
    route->SetSource(AddressOf(node_));
    route->SetDestination(header.GetDestination());
    route->SetGateway(Ipv4Address::GetZero());
    route->SetOutputDevice(devices[node_][WayTowards(node_, destination)]);
    return route;
  }

  uint32_t node_;
  Ptr<Ipv4> ipv4_;
};

void SendFrame(uint32_t node, uint32_t destination, Ptr<Packet> packet) {
  Ptr<NetDevice> out = devices[node][WayTowards(node, destination)];
  out->Send(packet, out->GetBroadcast(), Ipv4L3Protocol::PROT_NUMBER);
}

bool ReceiveFrame(Ptr<NetDevice> in, Ptr<const Packet> packet, uint16_t, const Address&) {
  packetHops++;
  Stamp stamp = StampOf(packet);
  uint32_t node = in->GetNode()->GetId();
  if (stamp.destination == node) {
    Deliver(stamp);
  } else {
    SendFrame(node, stamp.destination, packet->Copy());
  }
  return true;
}

void ReceiveDatagram(Ptr<Socket> socket) { Deliver(StampOf(socket->Recv())); }

void Offer(uint32_t node) {
  if (injected == packets) {
    return;
  }
  uint32_t count = side * side;
  uint32_t destination = (node + choices->GetInteger(1, count - 1)) % count;
  // As in frond, the first tenth of the packets warm the network up.
  Stamp stamp{Simulator::Now().GetTimeStep(), destination, injected++ >= packets / 10};
  Ptr<Packet> packet = Create<Packet>(reinterpret_cast<const uint8_t*>(&stamp), sizeof stamp);
  packet->AddPaddingAtEnd(kWireBytes - kPppBytes - (withIp ? kUdpAndIpBytes : 0) - sizeof stamp);
  if (withIp) {
    sockets[node]->SendTo(packet, 0, InetSocketAddress(AddressOf(destination), kPort));
  } else {
    SendFrame(node, destination, packet);
  }
  Simulator::Schedule(Seconds(gaps->GetValue()), &Offer, node);
}

void BuildMesh(Time delay) {
  nodes.Create(side * side);
  devices.resize(side * side);
  PointToPointHelper links;
  links.SetDeviceAttribute("DataRate", DataRateValue(DataRate(kBitsPerSecond)));
  links.SetChannelAttribute("Delay", TimeValue(delay));
  links.SetQueue("ns3::DropTailQueue<Packet>", "MaxSize", StringValue("100000p"));
  links.DisableFlowControl();
  auto join = [&](uint32_t one, Way there, uint32_t other, Way back) {
    NetDeviceContainer ends = links.Install(nodes.Get(one), nodes.Get(other));
    devices[one][there] = ends.Get(0);
    devices[other][back] = ends.Get(1);
  };
  for (uint32_t node = 0; node < side * side; node++) {
    if (node % side + 1 < side) {
      join(node, kEast, node + 1, kWest);
    }
    if (node / side + 1 < side) {
      join(node, kSouth, node + side, kNorth);
    }
  }
}

void InstallIp(uint32_t node) {
  InternetStackHelper stack;
  stack.SetIpv6StackInstall(false);
  stack.SetRoutingHelper(Ipv4StaticRoutingHelper());
  stack.Install(nodes.Get(node));
  Ptr<Ipv4> ipv4 = nodes.Get(node)->GetObject<Ipv4>();
  ipv4->SetRoutingProtocol(CreateObject<DimensionOrder>(node));
  for (Ptr<NetDevice> device : devices[node]) {
    if (device) {
      uint32_t interface = ipv4->AddInterface(device);
      ipv4->AddAddress(interface, Ipv4InterfaceAddress(AddressOf(node), Ipv4Mask("255.0.0.0")));
      ipv4->SetUp(interface);
    }
  }
  sockets.push_back(Socket::CreateSocket(nodes.Get(node), UdpSocketFactory::GetTypeId()));
  sockets[node]->Bind(InetSocketAddress(Ipv4Address::GetAny(), kPort));
  sockets[node]->SetRecvCallback(MakeCallback(&ReceiveDatagram));
}

void InstallRelay(uint32_t node) {
  for (Ptr<NetDevice> device : devices[node]) {
    if (device) {
      device->SetReceiveCallback(MakeCallback(&ReceiveFrame));
    }
  }
}

}  // namespace

int main(int argc, char* argv[]) {
  Time delay = Seconds(0);
  CommandLine options;
  options.AddValue("side", "Nodes along one side of the mesh", side);
  options.AddValue("load", "Packets that a node offers in one packet time", load);
  options.AddValue("packets", "Packets to inject in all", packets);
  options.AddValue("delay", "Every link's delay", delay);
  options.AddValue("ip", "Carry the packets in UDP over IPv4", withIp);
  options.Parse(argc, argv);

  BuildMesh(delay);
  choices = CreateObject<UniformRandomVariable>();
  gaps = CreateObject<ExponentialRandomVariable>();
  gaps->SetAttribute("Mean", DoubleValue(8 * kWireBytes / kBitsPerSecond / load));
  for (uint32_t node = 0; node < side * side; node++) {
    withIp ? InstallIp(node) : InstallRelay(node);
    Simulator::ScheduleWithContext(node, Seconds(gaps->GetValue()), &Offer, node);
  }
  Simulator::Run();
  std::printf("{\"injected\":%lu,\"delivered\":%lu,\"packetHops\":%lu,\"latencyMean\":%.9g}\n",
              injected, delivered, packetHops, latencySum / measured);
  return delivered == injected ? 0 : 1;
}
