package frond.cli;

import frond.cli.console.Text;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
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
    command.registerConverter(type, text -> find(text, List.of(type.getEnumConstants())));
  }

  private static <T> T find(String text, List<T> choices) {
    for (T choice : choices) {
      if (spelling(choice).equalsIgnoreCase(text.replace('_', '-'))) {
        return choice;
      }
    }
    String known = choices.stream().map(Choices::spelling).collect(Collectors.joining(", "));
    throw new TypeConversionException("'" + text + "' is not one of " + known);
  }

  private static String spelling(Object choice) {
    Enum<?> constant = (Enum<?>) choice;
    return constant.toString().equals(constant.name()) ? Text.nameOf(constant) : choice.toString();
  }
}
