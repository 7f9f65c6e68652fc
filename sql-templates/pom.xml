<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rollforward</groupId>
    <artifactId>rollforward</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>rollforward-sql-templates</artifactId>
  <description>Every warehouse statement, as a template</description>

  <dependencies>
    <dependency>
      <groupId>dev.rollforward</groupId>
      <artifactId>rollforward-model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.freemarker</groupId>
      <artifactId>freemarker</artifactId>
      <version>2.3.35</version>
    </dependency>
    <dependency>
      <groupId>com.aliyun.odps</groupId>
      <artifactId>odps-sdk-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
