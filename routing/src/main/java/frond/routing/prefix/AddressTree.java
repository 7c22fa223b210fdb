package frond.routing.prefix;

import java.util.Arrays;

/**
 * A binary tree whose leaves are the destinations in the order of their labels. The way down to a
 * leaf spells the prefix of its block of addresses, so the blocks fill the address space.
 */
final class AddressTree {
  private final int bits;
  private final int[] addresses; // each leaf's first address, ascending

  private AddressTree(int bits, int[] addresses) {
    this.bits = bits;
    this.addresses = addresses;
  }

  static int bitsFor(int leaves) {
    return Math.max(1, Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, leaves - 1)));
  }

  /** Each leaf's address is its number, except that the last few take up what is left over. */
  static AddressTree dense(int leaves) {
    return padded(new int[leaves], bitsFor(leaves));
  }

  /**
   * Splits each range of leaves at the boundary where most tables change port, as far as the bits
   * allow; so the intervals that many tables share become single prefixes.
   *
   * @param changes how many tables change port between each leaf and the one before it
   */
  static AddressTree padded(int[] changes, int bits) {
    AddressTree tree = new AddressTree(bits, new int[changes.length]);
    tree.assign(changes, 0, changes.length, 0, bits);
    return tree;
  }

  private void assign(int[] changes, int from, int to, int address, int bitsLeft) {
    if (to - from <= 1) {
      Arrays.fill(addresses, from, to, address);
      return;
    }
    int half = 1 << (bitsLeft - 1);
    int even = from + Integer.highestOneBit(to - from - 1);
    int split = even;
    for (int at = Math.max(from + 1, to - half); at <= Math.min(to - 1, from + half); at++) {
      boolean nearer = Math.abs(at - even) < Math.abs(split - even);
      if (changes[at] > changes[split] || (changes[at] == changes[split] && nearer)) {
        split = at;
      }
    }
    assign(changes, from, split, address, bitsLeft - 1);
    assign(changes, split, to, address + half, bitsLeft - 1);
  }

  int bits() {
    return bits;
  }

  int leafCount() {
    return addresses.length;
  }

  /** The leaf whose block starts at an address. */
  int leafAt(int address) {
    return Arrays.binarySearch(addresses, address);
  }

  int address(int leaf) {
    return addresses[leaf];
  }

  /** The first leaf of the right child of the subtree of two or more leaves {@code [from, to)}. */
  int split(int from, int to, int depth) {
    return Arrays.binarySearch(addresses, from, to, addresses[from] + (1 << (bits - depth - 1)));
  }
}
