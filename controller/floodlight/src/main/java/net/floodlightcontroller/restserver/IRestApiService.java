package net.floodlightcontroller.restserver;

import net.floodlightcontroller.core.module.IFloodlightService;
import org.jspecify.annotations.NullMarked;

/** The REST server. */
@NullMarked
public interface IRestApiService extends IFloodlightService {
  void addRestletRoutable(RestletRoutable routable);
}
