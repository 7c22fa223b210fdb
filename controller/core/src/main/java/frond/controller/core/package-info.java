/** The state behind the services. A provider tells it what it sees, and carries out its writes. */
@NullMarked
package frond.controller.core;

import org.jspecify.annotations.NullMarked;
