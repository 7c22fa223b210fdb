package frond.cli.console;

import frond.topologies.support.FileErrors;
import frond.topologies.support.FileGuard;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Hands the files on a command line to the guard, by their marks {@link Reads}, {@link Writes}. */
public final class FileArguments {
  private FileArguments() {}

  public static void declare(ParseResult parsed, FileGuard guard) {
    parsed.matchedArgs().stream()
        .distinct()
        .filter(argument -> markOf(argument, Reads.class).isPresent())
        .flatMap(FileArguments::pathsOf)
        .forEach(FileGuard::reading);
    for (OptionSpec option : parsed.matchedOptionsSet()) {
      markOf(option, Writes.class)
          .ifPresent(mark -> pathsOf(option).forEach(path -> declare(path, option, mark, guard)));
    }
  }

  public static <T extends Annotation> Optional<T> markOf(ArgSpec argument, Class<T> mark) {
    return argument.userObject() instanceof AnnotatedElement field
        ? Optional.ofNullable(field.getAnnotation(mark))
        : Optional.empty();
  }

  private static Stream<Path> pathsOf(ArgSpec argument) {
    Object value = argument.getValue();
    Collection<?> values = value instanceof Collection<?> many ? many : List.of(value);
    return values.stream().map(each -> Path.of(each.toString()));
  }

  private static void declare(Path path, OptionSpec option, Writes mark, FileGuard guard) {
    String name = option.shortestName();
    if (!mark.inFolder().isEmpty()) {
      FileGuard.requireWritableFolder(path);
      filesIn(path, mark.inFolder()).forEach(file -> guard.willWrite(file, name));
    } else if (mark.appending()) {
      guard.willAppend(path, name);
    } else {
      guard.willWrite(path, name);
    }
  }

  private static List<Path> filesIn(Path folder, String names) {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(names)).sorted().toList();
    } catch (IOException e) {
      throw FileErrors.writing(folder, e);
    }
  }
}
