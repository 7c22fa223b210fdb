package frond.cli;

import frond.topologies.support.Spelling;
import java.util.Arrays;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/**
 * Lets every option that takes an enum read it, and list its choices, as the manual spells them.
 */
final class Choices {
  private Choices() {}

  static void register(CommandLine command) {
    command.getCommandSpec().args().stream()
        .flatMap(arg -> Arrays.stream(arg.auxiliaryTypes()))
        .filter(Class::isEnum)
        .forEach(type -> register(command, type));
  }

  private static <T> void register(CommandLine command, Class<T> type) {
    command.registerConverter(
        type, text -> type.cast(find(text, (Enum<?>[]) type.getEnumConstants())));
  }

  private static Enum<?> find(String text, Enum<?>[] choices) {
    return Spelling.find(text, choices)
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "'" + text + "' is not one of " + Spelling.listed(choices)));
  }
}
