/** Networks as plain rows: edge lists, cable lists, adjacency matrices and their kin. */
@NullMarked
package frond.topologies.lists;

import org.jspecify.annotations.NullMarked;
