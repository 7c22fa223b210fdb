<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>frond</groupId>
    <artifactId>frond-controller</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>frond-controller-app</artifactId>
  <description>The routing application: plans, rules, address resolution and updates.</description>

  <dependencies>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-controller-api</artifactId>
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
      <artifactId>frond-controller-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-plan</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
