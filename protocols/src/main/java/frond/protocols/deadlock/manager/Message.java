package frond.protocols.deadlock.manager;

/** What stations send each other, or set a timer with. Immutable; it prints as the log shows it. */
public interface Message {}
