package fltool.recorder.instrument;

import fltool.recorder.frameworks.Hook;
import fltool.recorder.instrument.Project.Role;
import fltool.recorder.session.Recording;
import fltool.recorder.session.Tracer;
import java.fltool.Probes;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;

/** Puts probes into the project's classes, and hooks into the test frameworks. */
public final class Transformer implements ClassFileTransformer {
    static final String PROBES = "java/fltool/Probes";
    private static final int MAJOR_VERSION_AT = 7;
    private static final int NEWEST_KNOWN_VERSION = Opcodes.V25;

    private final Project project;
    private final Map<String, Integer> firstIds = new HashMap<>();
    private int nextId;

    public Transformer(Project project) {
        this.project = project;
        // Loaded now, because loading it from within transform would call transform again.
        Hook.isIn("");
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (name == null || (loader == null && !Hook.isIn(name))) {
            return null;
        }
        try {
            byte[] probed = loader == null ? null : withProbes(name, project.locationOf(domain), bytes);
            return Hook.isIn(name) ? withHooks(probed == null ? bytes : probed) : probed;
        } catch (Throwable fault) {
            Recording.note("The recorder could not instrument " + name.replace('/', '.') + ": " + fault + ".");
            return null;
        }
    }

    private static byte[] withHooks(byte[] bytes) {
        ClassReader reader = read(bytes);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new HookInserter(writer), 0);
        return withVersionOf(bytes, writer.toByteArray());
    }

    private byte[] withProbes(String name, String location, byte[] bytes) {
        if (!project.mayOwn(name, location)) {
            return null;
        }
        ClassReader reader = read(bytes);
        String declaredFile = SourceFileFinder.find(reader);
        // Proxies and mocks borrow the name and location of a real class, but have no source file.
        if (declaredFile == null && (location.isEmpty() || name.indexOf('$') >= 0)) {
            return null;
        }
        String fileName = declaredFile == null ? Project.usualFileName(name) : declaredFile;
        Role role = project.roleOf(name, fileName, location);
        return role == null ? null : insertProbes(reader, bytes, fileName, location, role);
    }

    private synchronized byte[] insertProbes(
            ClassReader reader, byte[] bytes, String fileName, String location, Role role) {
        // A class that is loaded again, or retransformed by Mockito, keeps its ids.
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        String key = reader.getClassName() + ' ' + checksum.getValue() + ' ' + location;
        Integer known = firstIds.get(key);
        int firstId = known == null ? nextId : known;
        String className = reader.getClassName().replace('/', '.');
        Set<String> tooLarge = new HashSet<>();
        while (true) {
            ClassWriter writer = new ClassWriter(reader, 0);
            ProbeInserter inserter = new ProbeInserter(writer, firstId, role == Role.TEST, tooLarge);
            reader.accept(inserter, 0);
            int[] lines = inserter.lines();
            if (lines.length == 0) {
                if (inserter.lacksLineNumbers() && role == Role.MAIN) {
                    Recording.note("Classes in " + project.relative(location)
                            + " were compiled without line numbers, so they have no coverage. Compile with -g.");
                }
                return null;
            }
            if (firstId + lines.length >= Probes.CAPACITY) {
                Recording.note("A JVM loaded more than " + Probes.CAPACITY + " lines. The rest have no coverage.");
                return null;
            }
            try {
                byte[] probed = withVersionOf(bytes, writer.toByteArray());
                if (known == null) {
                    firstIds.put(key, firstId);
                    nextId += lines.length;
                    Tracer.register(firstId, lines);
                    Recording.classLoaded(firstId, className, fileName, project.relative(location), lines);
                }
                return probed;
            } catch (MethodTooLargeException large) {
                if (!tooLarge.add(large.getMethodName() + large.getDescriptor())) {
                    throw large;
                }
                Recording.note(
                        className + '.' + large.getMethodName() + " is too large to instrument, so it has no coverage.");
            }
        }
    }

    /** ASM refuses versions that it does not know, although the format rarely changes with them. */
    private static ClassReader read(byte[] bytes) {
        if ((bytes[MAJOR_VERSION_AT] & 0xFF) <= NEWEST_KNOWN_VERSION) {
            return new ClassReader(bytes);
        }
        byte[] older = bytes.clone();
        older[MAJOR_VERSION_AT] = NEWEST_KNOWN_VERSION;
        return new ClassReader(older);
    }

    private static byte[] withVersionOf(byte[] original, byte[] transformed) {
        transformed[MAJOR_VERSION_AT] = original[MAJOR_VERSION_AT];
        return transformed;
    }
}
