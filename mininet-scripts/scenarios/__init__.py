"""Tests on real Open vSwitch. Each has a private network to itself; `mvn verify` runs them all."""
