<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>frond</groupId>
    <artifactId>frond-controller</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>frond-controller-wire</artifactId>
  <description>Rules, ports and packets as OpenFlow 1.3 messages, for any connection.</description>

  <dependencies>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-controller-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.projectfloodlight</groupId>
      <artifactId>openflowj</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-buffer</artifactId>
    </dependency>
  </dependencies>
</project>
