package java.lang.invoke;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Stands in, at compile time only, for the hint that JDK 8 obeys on the boot path. */
@Retention(RetentionPolicy.RUNTIME)
public @interface ForceInline {}
