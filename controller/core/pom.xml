<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>frond</groupId>
    <artifactId>frond-controller</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>frond-controller-core</artifactId>
  <description>The services' state and rule reconciliation, shared by all providers.</description>

  <dependencies>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-controller-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
