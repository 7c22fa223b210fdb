/** What an algorithm declares in order to be run and checked. */
@NullMarked
package frond.protocols.api;

import org.jspecify.annotations.NullMarked;
