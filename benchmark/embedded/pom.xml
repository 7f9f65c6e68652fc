<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rollforward</groupId>
    <artifactId>rollforward</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rollforward-benchmark-embedded</artifactId>
  <description>Times the embedded warehouse against hand-written SQL. It is not shipped</description>

  <dependencies>
    <dependency>
      <groupId>dev.rollforward</groupId>
      <artifactId>rollforward-ingest</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.rollforward</groupId>
      <artifactId>rollforward-merge</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
