package frond.topologies.formats;

import frond.topologies.support.BadInputException;
import frond.topologies.support.FileErrors;
import frond.topologies.text.Limits;
import frond.topologies.text.Place;
import frond.topologies.text.Source;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/** An XML element that knows its line. Parsing reads the one file and nothing that it refers to. */
final class XmlElement {
  private final String name;
  private final Place place;
  private final Map<String, String> attributes = new HashMap<>();
  private final List<XmlElement> children = new ArrayList<>();
  private final StringBuilder text = new StringBuilder(0);

  private XmlElement(String name, Place place) {
    this.name = name;
    this.place = place;
  }

  /** The root element. */
  static XmlElement parse(Source source) {
    TreeBuilder builder = new TreeBuilder(source.name());
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      SAXParser parser = factory.newSAXParser();
      parser.setProperty("http://xml.org/sax/properties/declaration-handler", builder);
      parser.parse(source.stream(), builder);
      return builder.open.element().children.get(0);
    } catch (SAXParseException e) {
      String cause = String.valueOf(e.getMessage());
      boolean cutOff = cause.contains("within the same entity") || cause.contains("Premature end");
      throw new Place(source.name(), Math.max(1, e.getLineNumber()))
          .bad(cutOff ? TextCursor.CUT_OFF : "not valid XML: " + cause);
    } catch (IOException e) {
      throw FileErrors.reading(source.name(), e);
    } catch (SAXException | ParserConfigurationException e) {
      throw BadInputException.in(source.name(), "not valid XML: " + e.getMessage());
    }
  }

  /** The name without its namespace prefix. */
  String name() {
    return name;
  }

  Place place() {
    return place;
  }

  String text() {
    return text.toString();
  }

  Optional<String> attribute(String key) {
    return Optional.ofNullable(attributes.get(key));
  }

  String require(String key) {
    return attribute(key).orElseThrow(() -> place.bad("<" + name + "> has no '" + key + "'"));
  }

  List<XmlElement> children() {
    return children;
  }

  /** The elements reached by a path of names. */
  List<XmlElement> all(String... path) {
    Stream<XmlElement> found = Stream.of(this);
    for (String step : path) {
      found = found.flatMap(parent -> parent.children.stream().filter(c -> c.name.equals(step)));
    }
    return found.toList();
  }

  Optional<XmlElement> first(String... path) {
    return all(path).stream().findFirst();
  }

  private static final class TreeBuilder extends DefaultHandler2 {
    private final String source;
    private final Deque<XmlElement> open = new ArrayDeque<>();
    private Locator locator = new LocatorImpl();

    TreeBuilder(String source) {
      this.source = source;
      open.push(new XmlElement("", here()));
    }

    private Place here() {
      return new Place(source, locator.getLineNumber());
    }

    @Override
    public void setDocumentLocator(Locator newLocator) {
      locator = newLocator;
    }

    @Override
    public void startElement(String uri, String localName, String tag, Attributes given) {
      if (open.size() > Limits.NESTING) {
        throw here().bad(Limits.TOO_DEEP);
      }
      XmlElement element = new XmlElement(tag.substring(tag.indexOf(':') + 1), here());
      for (int at = 0; at < given.getLength(); at++) {
        element.attributes.put(given.getQName(at), given.getValue(at));
      }
      open.element().children.add(element);
      open.push(element);
    }

    @Override
    public void endElement(String uri, String localName, String tag) {
      open.pop();
    }

    @Override
    public void characters(char[] characters, int start, int length) {
      open.element().text.append(characters, start, length);
    }

    @Override
    public void internalEntityDecl(String entity, String value) {
      throw refusal(entity);
    }

    @Override
    public void externalEntityDecl(String entity, @Nullable String publicId, String systemId) {
      throw refusal(entity);
    }

    @Override
    public void skippedEntity(String entity) {
      throw refusal(entity);
    }

    private BadInputException refusal(String entity) {
      return here().bad("the XML entity " + Source.quote(entity) + " is not read; write it out");
    }
  }
}
