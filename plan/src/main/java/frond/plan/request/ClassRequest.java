package frond.plan.request;

import frond.topologies.support.BadInputException;

/**
 * The buffers that a plan is for, how to keep them from deadlocking, and the failures through which
 * that must hold.
 *
 * @param maxClasses routes grow longer where so many classes are too few for them and their backups
 */
public record ClassRequest(
    BufferModel buffers, ClassScheme scheme, int maxClasses, Protection protection) {
  public static final int NO_LIMIT = Integer.MAX_VALUE;

  public static final ClassRequest DEFAULT =
      new ClassRequest(BufferModel.LINK, ClassScheme.FEWEST, NO_LIMIT);

  public ClassRequest {
    if (maxClasses < 1) {
      throw new BadInputException("`maxClasses` must be at least 1, not " + maxClasses);
    }
  }

  public ClassRequest(BufferModel buffers, ClassScheme scheme, int maxClasses) {
    this(buffers, scheme, maxClasses, Protection.NONE);
  }

  public ClassRequest withProtection(Protection newProtection) {
    return new ClassRequest(buffers, scheme, maxClasses, newProtection);
  }

  public ClassRequest withBuffers(BufferModel newBuffers) {
    return new ClassRequest(newBuffers, scheme, maxClasses, protection);
  }

  public ClassRequest withScheme(ClassScheme newScheme) {
    return new ClassRequest(buffers, newScheme, maxClasses, protection);
  }

  public ClassRequest withMaxClasses(int newMaxClasses) {
    return new ClassRequest(buffers, scheme, newMaxClasses, protection);
  }
}
