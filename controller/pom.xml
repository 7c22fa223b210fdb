<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>frond</groupId>
    <artifactId>frond-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>frond-controller</artifactId>
  <description>The OpenFlow controller.</description>
  <packaging>pom</packaging>

  <modules>
    <module>api</module>
    <module>app</module>
    <module>core</module>
    <module>server</module>
    <module>floodlight</module>
  </modules>
</project>
