/** InfiniBand fabrics: their two file formats, and the addresses that they give to ports. */
@NullMarked
package frond.topologies.infiniband;

import org.jspecify.annotations.NullMarked;
