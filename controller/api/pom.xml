<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>frond</groupId>
    <artifactId>frond-controller</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>frond-controller-api</artifactId>
  <description>The services that an application sees, after those of ONOS.</description>

  <dependencies>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-openflow</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
