package frond.cli.console;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an option that names an output, which is then checked before the command starts. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Writes {
  /** Whether the file is added to where it stands, and not replaced. */
  boolean appending() default false;

  /** For an output that is a folder: a regular expression for the names that are written there. */
  String inFolder() default "";
}
