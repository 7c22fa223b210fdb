<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>frond</groupId>
    <artifactId>frond-controller</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>frond-controller-emulated</artifactId>
  <description>Emulated OpenFlow 1.3 switches with lossless buffers, for any controller.</description>

  <dependencies>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-emulator</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-controller-app</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
    </dependency>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-controller-runtime</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-topologies</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>test-jar</type>
    </dependency>
  </dependencies>
</project>
