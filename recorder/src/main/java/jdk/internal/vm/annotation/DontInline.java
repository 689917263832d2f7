package jdk.internal.vm.annotation;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Stands in, at compile time only, for the hint that JDK 9 and later obey on the boot path. */
@Retention(RetentionPolicy.RUNTIME)
public @interface DontInline {}
