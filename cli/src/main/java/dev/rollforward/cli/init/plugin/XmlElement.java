package dev.rollforward.cli.init.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An element of the plugin's file. It remembers what was read, so that the rest can be listed. */
final class XmlElement {
  private final Element element;
  private final List<XmlElement> children = new ArrayList<>();
  private final Set<String> usedAttributes = new HashSet<>();
  private boolean used;

  private XmlElement(Element element) {
    this.element = element;
    for (Node node = element.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child) {
        children.add(new XmlElement(child));
      }
    }
  }

  /** A DOCTYPE is refused, so no entity can reach a file or the network. */
  @SuppressWarnings("UnusedException") // The parser's message may quote a part of the access key.
  static XmlElement root(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file)) {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", "100");
      DocumentBuilder parser = factory.newDocumentBuilder();
      // Without a handler, the parser also prints each fault.
      parser.setErrorHandler(new DefaultHandler());
      return new XmlElement(parser.parse(bytes).getDocumentElement());
    } catch (SAXException e) {
      String place =
          e instanceof SAXParseException at
              ? " at line " + at.getLineNumber() + ", column " + at.getColumnNumber()
              : "";
      throw new IOException(
          "it is not well-formed XML, or has a DOCTYPE," + place + ". Fix or remove that");
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The first of that name, as the plugin reads it. */
  Optional<XmlElement> child(String name) {
    return named(name).findFirst().map(XmlElement::use);
  }

  List<XmlElement> children(String name) {
    return named(name).map(XmlElement::use).toList();
  }

  /** A child's text. Blank counts as absent. */
  Optional<String> text(String name) {
    return child(name).flatMap(child -> filled(child.element.getTextContent()));
  }

  /** As {@link #text}, for what is not carried over and so is still listed as unused. */
  Optional<String> peek(String name) {
    return named(name).findFirst().flatMap(child -> filled(child.element.getTextContent()));
  }

  Optional<String> attribute(String name) {
    usedAttributes.add(name);
    return filled(element.getAttribute(name));
  }

  /** Adds the paths, never the values, of what was not read. */
  void listUnused(String path, Set<String> unused) {
    for (int i = 0; i < element.getAttributes().getLength(); i++) {
      String name = element.getAttributes().item(i).getNodeName();
      if (!usedAttributes.contains(name)) {
        unused.add(path + "@" + name);
      }
    }
    for (XmlElement child : children) {
      String name = child.element.getTagName();
      if (child.used) {
        child.listUnused(path + name + "/", unused);
      } else {
        unused.add(path + name + (named(name).anyMatch(other -> other.used) ? " (repeated)" : ""));
      }
    }
  }

  private Stream<XmlElement> named(String name) {
    return children.stream().filter(child -> child.element.getTagName().equals(name));
  }

  private XmlElement use() {
    used = true;
    return this;
  }

  private static Optional<String> filled(String text) {
    return Optional.of(text.strip()).filter(stripped -> !stripped.isEmpty());
  }
}
