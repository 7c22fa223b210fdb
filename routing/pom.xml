<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>frond</groupId>
    <artifactId>frond-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>frond-routing</artifactId>
  <description>All that makes plans: schemes, buffer classes, the replanner and importers.</description>

  <dependencies>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-plan</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-protocols</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-topologies</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-plan</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.ojalgo</groupId>
      <artifactId>ojalgo</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- For the tests of other modules' importers. -->
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals><goal>test-jar</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
