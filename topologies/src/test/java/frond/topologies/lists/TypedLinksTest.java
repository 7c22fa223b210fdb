package frond.topologies.lists;

import static frond.topologies.testing.Reading.assertRefused;
import static frond.topologies.testing.Reading.links;
import static frond.topologies.testing.Reading.load;
import static frond.topologies.testing.Reading.names;
import static frond.topologies.testing.Reading.read;
import static org.assertj.core.api.Assertions.assertThat;

import frond.topologies.read.ReadOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedLinksTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a -> b\nb -> c\n",
        "a->b->c",
        "a → b\nc ← b\n",
        "a --> b;\nb ==> c;\n",
        "a -- b\nb <-> c\n",
        "a - b - c\n",
        "a-b\nb-c\n",
        "a-b-c\n",
        "a–b\nb — c\n",
        "a>b\nb > c\n",
        "a -> b, b -> c\n",
        "a - b, b - c\n",
        "a b\nb -> c\n",
        "a -> b # first\nb c\n",
        "- a -> b\n- b -> c\n",
        "1. a - b\n2. b - c\n",
        "first: a -> b\nsecond: b -> c\n",
        "Links:\na -> b\nb -> c\n",
        "Topology:\na b\nb c\n",
        "Campus links - May\na - b\nb - c\n",
        "Campus links - May\na b\nb c\n",
        "from -> to\na -> b\nb -> c\n",
        "3 2\na -> b\nb -> c\n",
        "a,->,b,,\n,,\nb,->,c\n",
        "\"a\";\"->\";\"b\"\nb\t->\tc\n"
      })
  void everyWayToTypeLinksGivesOneNetwork(String text) {
    assertThat(links(read(text))).isEqualTo("a-b b-c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a - b 1.5\nb - c 2\n",
        "a-b 1.5\nb-c 2\n",
        "a-b: 1,5\nb-c: 2\n",
        "a-b,1.5\nb-c,2\n",
        "a->b:1.5\nb->c=2\n",
        "a -> b : 1.5\nb -> c = 2\n",
        "a -> b (1.5)\nb -> c [weight=2];\n",
        "a -- b, 1.5\nb -- c cost 2\n",
        "a -1.5-> b\nb --2-- c\n",
        "a - b 1.5, b - c 2\n",
        "a;-;b;1,5\nb;-;c;2\n"
      })
  void aWeightFollowsItsLink(String text) {
    assertThat(links(read(text))).isEqualTo("a-b:1.5 b-c:2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          leaf-1 spine-1/leaf-2 spine-1         | leaf-1,spine-1,leaf-2
          leaf-1 - spine-1/leaf-2->spine-1      | leaf-1,spine-1,leaf-2
          leaf-1 4/leaf-2 4                     | leaf-1,4,leaf-2
          x--1 y--1/x--2 y--1                   | x--1,y--1,x--2
          New York - Boston 4/Boston - Rome 2   | New York,Boston,Rome
          Rack 1 -> Rack 2/Rack 2 -> Rack 3     | Rack 1,Rack 2,Rack 3
          NY - JFK,Boston/Boston,Rome - FCO     | NY - JFK,Boston,Rome - FCO
          "a -> b" -> c                         | a -> b,c
          s1:e1 -- s2:e1/s2:e2 -- s3:e1         | s1,s2,s3
          s1:e1 s2:e1/s2:e2 s3:e1               | s1,s2,s3
          s1-eth1<->s2-eth1/s2-eth2<->s3-eth1   | s1,s2,s3
          0:0 0:1/0:1 1:1                       | 0:0,0:1,1:1
          """)
  void theFileDecidesWhatIsAName(String lines, String names) {
    assertThat(String.join(",", names(read(lines.replace('/', '\n'))))).isEqualTo(names);
  }

  @Test
  void onlyAnArrowIsOneWay() {
    String text = "a -> b -2\nb - c 1\nd <- c 3\nd <-> e, f";
    ReadOptions options = ReadOptions.DEFAULT.asDirected().allowingNegativeWeights();
    assertThat(links(load(text, options).topology())).isEqualTo("a>b:-2 b-c:1 c>d:3 d-e d-f");
  }

  @Test
  void whatIsInDoubtIsRefused() {
    assertRefused("1 -> 2, 3\n2 -> 3\n", 1, "may be a node or a weight");
    assertRefused("a - b 10ms\nb - c 5ms\n", 1, "more than a name");
    assertRefused("a -> b\nb ->\n", 2, "expected names with arrows");
    assertRefused("a -> b\nb -> c [color=red]\n", 2, "more than a name");
    assertRefused("a b\n".repeat(300) + "b -> 3\n", 301, "'->' is no name");
    assertRefused("node-1\nnode-2\nnode-3\n", 1, "the target is missing");
    assertRefused("New York Boston\nBoston Albany\n", 1, "is not a number");
  }
}
