package fltool.recorder.exec;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataReader;
import org.jacoco.core.data.ExecutionDataStore;

/**
 * Turns the probes of jacoco.exec files into lines, session by session, with JaCoCo's own analysis.
 *
 * <p>Standard input has lines of {@code classes<TAB>folder}, then lines of {@code exec<TAB>file}. Standard output has
 * tab-separated lines, whose kinds {@code fltool.readers.jacoco_exec} describes.
 */
public final class ExecConverter {
    private static final class Known {
        int number;
        Path file;
        /** Many tests take the same path through a class, and analysis is the slow part. */
        final Map<BitSet, Integer> patterns = new HashMap<>();
    }

    private final PrintWriter out;
    private final Map<Long, Known> byId = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final Set<String> mismatched = new TreeSet<>();
    private final Set<String> matched = new HashSet<>();
    private int patternCount;

    private ExecConverter(PrintWriter out) {
        this.out = out;
    }

    public static void main(String[] unused) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        List<String> requests = in.lines().collect(Collectors.toList());
        try (PrintWriter out =
                new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8)))) {
            ExecConverter converter = new ExecConverter(out);
            for (String request : requests) {
                String[] parts = request.split("\t", 2);
                if (parts[0].equals("classes")) {
                    converter.readClasses(parts[1]);
                } else {
                    converter.readExec(parts[1]);
                }
            }
            converter.mismatched.removeAll(converter.matched);
            converter.mismatched.forEach(name -> converter.print("mismatch", name));
        }
    }

    private void readClasses(String folder) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(Paths.get(folder))) {
            files = all.filter(path -> path.toString().endsWith(".class")).sorted().collect(Collectors.toList());
        }
        for (Path file : files) {
            try {
                for (IClassCoverage type : analyze(file, new ExecutionDataStore())) {
                    Known known = new Known();
                    known.number = byId.size();
                    known.file = file;
                    names.add(type.getName());
                    if (byId.putIfAbsent(type.getId(), known) == null) {
                        String source = type.getSourceFileName() == null ? "" : type.getSourceFileName();
                        print("class", type.getName(), source, folder, lines(type, false));
                    }
                }
            } catch (IOException unreadable) {
                print("unreadable", file);
            }
        }
    }

    private void readExec(String file) {
        try (InputStream in = new BufferedInputStream(new FileInputStream(file))) {
            ExecutionDataReader reader = new ExecutionDataReader(in);
            reader.setSessionInfoVisitor(session -> print("session", session.getId(), session.getDumpTimeStamp()));
            reader.setExecutionDataVisitor(this::visit);
            reader.read();
        } catch (EOFException cutShort) {
            print("truncated", file);
        } catch (IOException | RuntimeException | OutOfMemoryError damaged) {
            print("damaged", file, damaged.getMessage());
        }
    }

    private void visit(ExecutionData data) {
        Known known = byId.get(data.getId());
        if (known == null) {
            if (names.contains(data.getName())) {
                mismatched.add(data.getName());
            }
            return;
        }
        matched.add(data.getName());
        BitSet probes = new BitSet();
        for (int at = 0; at < data.getProbes().length; at++) {
            probes.set(at, data.getProbes()[at]);
        }
        print("ran", known.patterns.computeIfAbsent(probes, absent -> definePattern(known, data)));
    }

    private int definePattern(Known known, ExecutionData data) {
        ExecutionDataStore store = new ExecutionDataStore();
        store.put(data);
        try {
            print("pattern", known.number, lines(analyze(known.file, store).get(0), true));
        } catch (IOException changed) {
            throw new IllegalStateException(changed);
        }
        return patternCount++;
    }

    private static List<IClassCoverage> analyze(Path file, ExecutionDataStore store) throws IOException {
        List<IClassCoverage> found = new ArrayList<>();
        new Analyzer(store, found::add).analyzeClass(Files.readAllBytes(file), file.toString());
        return found;
    }

    private static String lines(IClassCoverage type, boolean coveredOnly) {
        StringBuilder lines = new StringBuilder();
        for (int line = type.getFirstLine(); line > 0 && line <= type.getLastLine(); line++) {
            ICounter instructions = type.getLine(line).getInstructionCounter();
            if ((coveredOnly ? instructions.getCoveredCount() : instructions.getTotalCount()) > 0) {
                lines.append(line).append(' ');
            }
        }
        return lines.toString();
    }

    private void print(String kind, Object... fields) {
        out.print(kind);
        for (Object field : fields) {
            out.print('\t');
            out.print(String.valueOf(field).replace('\t', ' ').replace('\n', ' '));
        }
        out.print('\n');
    }
}
